// The television: it joins, waits for news, and draws what has changed in the laptop's picture.
// It is ES5, since a television's browser may never have been updated.
// deno-lint-ignore-file no-var no-window

(function () {
  var PATIENCE_SECONDS = 20; // a slow one is deaf while it opens and draws a whole picture
  var GRACE = 1500;
  var MOST_SILENT_BEATS = 4;
  var shared = window["coldOpen"];
  var token = stored();
  var code = ""; // from when it is typed until the laptop has decided
  var seen = ""; // the id of the picture on the canvas
  var link = null;
  var grace = 0;
  var loading = null;
  var heard = 0;
  var silentBeats = 0;
  var box = /** @type {HTMLInputElement} */ (byId("code"));
  var table = /** @type {HTMLCanvasElement} */ (byId("table"));
  var pen = table.getContext("2d", { alpha: false });

  function byId(id) {
    return document.getElementById(id);
  }

  function stored() {
    try {
      return localStorage.getItem("television") || "";
    } catch (_refused) {
      return "";
    }
  }

  function keep(given) {
    token = given;
    try {
      localStorage.setItem("television", given);
    } catch (_refused) {
      // It lasts until the page is closed.
    }
  }

  /** Words take the picture's place: one that is out of date could outlast a pause. */
  function say(heading, advice) {
    goDark();
    byId("heading").textContent = heading;
    byId("advice").textContent = advice;
    byId("form").className = token || code || !link ? "away" : "";
    byId("words").className = "";
  }

  function goDark() {
    seen = "";
    loading = null;
    pen.clearRect(0, 0, table.width, table.height);
    table.className = byId("words").className = "away";
  }

  /** All the strips go up in one turn, so no picture is ever seen half drawn. */
  function draw(sheet, strips) {
    strips.forEach(function (s) {
      pen.drawImage(sheet, s[0], s[1], s[4], s[5], s[2], s[3], s[4], s[5]);
    });
    table.className = "";
    byId("words").className = "away";
  }

  function fit() {
    var screen = byId("screen");
    var width = Math.min(screen.clientWidth, Math.round(screen.clientHeight * 16 / 9));
    var height = Math.round(width * 9 / 16);
    table.style.width = width + "px";
    table.style.height = height + "px";
    table.style.left = ((screen.clientWidth - width) >> 1) + "px";
    table.style.top = ((screen.clientHeight - height) >> 1) + "px";
  }

  function askForCode(advice) {
    keep("");
    code = "";
    say("What’s the code?", advice);
    box.focus();
  }

  /** With nothing `seen`, as after any failure, the laptop sends the whole picture. */
  function ask() {
    if (token) link.send(JSON.stringify({ type: "watch", token: token, seen: seen }));
    else if (code) link.send(JSON.stringify({ type: "television", code: code }));
  }

  var HANDLERS = {
    opened: function () {
      clearTimeout(grace);
      grace = 0;
      if (token || code) ask();
      else if (byId("form").className) askForCode("It is on the laptop, under Phones.");
    },
    /** One failure may be nothing, so it is announced only if the next try fails too. */
    lost: function (news) {
      seen = "";
      loading = null;
      grace = grace || setTimeout(function () {
        var why = news.crowded ? "Too many pages are open. Close some." : "Trying again…";
        say("No link to the laptop", why);
        byId("form").className = "away";
      }, GRACE);
    },
    reply: function (refusal) {
      if (refusal.retry) setTimeout(ask, 100);
      else if (token) link.lose();
      else askForCode(refusal.error);
    },
    asking: function (news) {
      box.blur();
      say("Television " + news.number, "Someone at the laptop has to approve it.");
    },
    declined: function () {
      askForCode("The laptop declined. You can ask again.");
    },
    token: function (news) {
      keep(news.token);
      ask();
    },
    released: function () {
      askForCode("The laptop has let this screen go.");
    },
    dark: function (news) {
      goDark();
      seen = news.id;
      ask();
    },
    /** The next is not asked for until this one is up, so a slow television sets its own pace. */
    picture: function (news) {
      var sheet = loading = new Image();
      sheet.onload = function () {
        if (loading !== sheet) return;
        loading = null;
        draw(sheet, news.strips);
        seen = news.id;
        ask();
      };
      sheet.onerror = function () {
        if (loading === sheet) link.lose();
      };
      sheet.src = "data:image/jpeg;base64," + btoa(shared.characters(news.attached));
    },
  };

  /** A picture must not outlast a pause. Beats are counted, since a busy browser skips them. */
  function listenForTheLaptop() {
    silentBeats = link.heard() === heard ? silentBeats + 1 : 0;
    heard = link.heard();
    if (seen && silentBeats >= MOST_SILENT_BEATS) {
      link.lose();
      say("No link to the laptop", "Trying again…");
    }
  }

  function fillTheScreen() {
    var page = document.documentElement;
    var fill = page.requestFullscreen || page["webkitRequestFullscreen"];
    var asked = token && fill && fill.call(page);
    if (asked) asked.then(null, function () {});
  }

  byId("form").onsubmit = function () {
    if (!box.value || byId("form").className) return false;
    byId("form").className = "away"; // a second press must not ask twice
    code = box.value;
    ask();
    return false;
  };
  byId("screen").onclick = fillTheScreen;
  document.onkeydown = function (event) {
    if (event.keyCode === 13) fillTheScreen();
  };
  // A browser that is short of memory may wipe the canvas, and leave nothing to patch.
  table.addEventListener("contextrestored", function () {
    if (link) link.lose();
  }, false);
  window.onresize = fit;
  fit();
  try {
    link = shared.keepLink(PATIENCE_SECONDS, function (news) {
      if (HANDLERS[news.type]) HANDLERS[news.type](news);
    });
  } catch (_tooOld) {
    return say("This browser is too old", "It cannot encrypt. Use a cable, or another screen.");
  }
  setInterval(listenForTheLaptop, 1000);
  if (!token) askForCode("It is on the laptop, under Phones.");
})();
