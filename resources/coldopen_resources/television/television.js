// The television: it joins, waits for news, and draws what has changed in the laptop's picture.
// It is ES5 with XMLHttpRequest, since a television's browser may never have been updated.
// deno-lint-ignore-file no-var no-window

(function () {
  var PATIENCE = 32000; // the laptop answers within 25 seconds, even with no news
  var RETRY = 1000;
  var token = stored();
  var failures = 0;
  var box = /** @type {HTMLInputElement} */ (byId("code"));
  var table = /** @type {HTMLCanvasElement} */ (byId("table"));
  var pen = table.getContext("2d", { alpha: false });
  var giveUp = null; // ends whatever is being waited for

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

  /** Gives a function that calls `done` once, or calls it with null when time is up. */
  function inTime(done) {
    var timer = setTimeout(function () {
      failures += 1; // so long a silence needs no second one to confirm it
      finish(null);
    }, PATIENCE);
    var finished = false;
    function finish(outcome) {
      if (finished) return;
      finished = true;
      clearTimeout(timer);
      done(outcome);
    }
    giveUp = finish;
    return finish;
  }

  function post(path, message, done) {
    var request = new XMLHttpRequest();
    var finish = inTime(function (answer) {
      if (request.readyState !== 4) request.abort();
      done(answer);
    });
    request.onreadystatechange = function () {
      if (request.readyState === 4) finish(parsed(request.responseText));
    };
    request.open("POST", path, true);
    request.setRequestHeader("X-Cold-Open", "television");
    request.send(JSON.stringify(message));
  }

  function parsed(text) {
    try {
      return JSON.parse(text);
    } catch (_cutShort) {
      return null;
    }
  }

  /** Words take the picture's place: one that is out of date could outlast a pause. */
  function say(heading, advice) {
    goDark();
    byId("heading").textContent = heading;
    byId("advice").textContent = advice;
    byId("form").className = token ? "away" : "";
    byId("words").className = "";
  }

  function goDark() {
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
    say("What’s the code?", advice);
    box.focus();
  }

  function join() {
    byId("form").className = "away"; // a second press must not ask twice
    post("/tv/join", { code: box.value }, function (answer) {
      if (!answer) return askForCode("No link to the laptop. Are phones switched on there?");
      if (answer.error) return askForCode(answer.error);
      box.blur();
      keep(answer.token);
      listen("");
    });
  }

  /** With nothing `seen`, as after any failure, the laptop sends the whole picture. */
  function listen(seen) {
    post("/tv/news", { token: token, seen: seen }, function (news) {
      if (!news || news.error) return tryAgain(news && news.error);
      if (news.state === "picture") return load(news);
      failures = 0;
      if (news.state === "unknown") return askForCode("The laptop has let this screen go.");
      if (news.state === "declined") return askForCode("The laptop declined. You can ask again.");
      if (news.state === "asking") {
        say("Television " + news.number, "Someone at the laptop has to approve it.");
      }
      if (news.state === "dark") goDark();
      listen(news.id || seen);
    });
  }

  /** The next is not asked for until this one is up, so a slow television sets its own pace. */
  function load(news) {
    var sheet = new Image();
    var finish = inTime(function (loaded) {
      sheet.onload = sheet.onerror = null;
      if (!loaded) return tryAgain();
      failures = 0;
      draw(sheet, news.strips);
      listen(news.id);
    });
    sheet.onload = function () {
      finish(true);
    };
    sheet.onerror = function () {
      finish(false);
    };
    sheet.src = "data:image/jpeg;base64," + news.jpeg;
  }

  /** One failure may be nothing, so the first retry is at once and unannounced. */
  function tryAgain(why) {
    failures += 1;
    if (failures > 1) say("No link to the laptop", why || "Trying again…");
    setTimeout(function () {
      listen("");
    }, failures > 1 ? RETRY : 0);
  }

  function fillTheScreen() {
    var page = document.documentElement;
    var fill = page.requestFullscreen || page["webkitRequestFullscreen"];
    var asked = token && fill && fill.call(page);
    if (asked) asked.then(null, function () {});
  }

  byId("form").onsubmit = function () {
    if (box.value && !byId("form").className) join();
    return false;
  };
  byId("screen").onclick = fillTheScreen;
  document.onkeydown = function (event) {
    if (event.keyCode === 13) fillTheScreen();
  };
  // A browser that is short of memory may wipe the canvas, and leave nothing to patch.
  table.addEventListener("contextrestored", function () {
    if (giveUp) giveUp(null);
  }, false);
  window.onresize = fit;
  fit();
  if (token) listen("");
  else askForCode("It is on the laptop, under Phones.");
})();
