// The encrypted link to the laptop, which mends itself. Phones and televisions share it, so it is
// ES5 with XMLHttpRequest. The laptop's half is remote/link.py.
// deno-lint-ignore-file no-var no-window no-inner-declarations

(function () {
  var nacl = window["nacl"];
  var RETRY = 1000;
  var BEAT = 1000;
  var BLOCK = 256;
  /** In characters. With three bytes to each, a request still stays under the laptop's limit. */
  var MOST_AT_ONCE = 300 * 1024;

  /** A character for each byte, which is what an old browser's own converters take and give. */
  function characters(bytes) {
    var parts = [];
    for (var at = 0; at < bytes.length; at += 8192) {
      parts.push(String.fromCharCode.apply(null, bytes.subarray(at, at + 8192)));
    }
    return parts.join("");
  }

  function padded(text, length) {
    var bytes = new Uint8Array(length);
    for (var at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    return bytes;
  }

  function hex(bytes) {
    return Array.prototype.map.call(bytes, function (byte) {
      return (256 + byte).toString(16).slice(1);
    }).join("");
  }

  /** A nonce is never sent: it is the kind of box, and how many of that kind came before. */
  function cipher(key) {
    var counts = { send: 0, wait: 0, news: 0 };
    function nonce(kind) {
      return padded(kind + " " + counts[kind]++, nacl.secretbox.nonceLength);
    }
    return {
      seal: function (kind, text) {
        var utf8 = unescape(encodeURIComponent(text));
        var length = utf8.length + BLOCK - utf8.length % BLOCK;
        return nacl.secretbox(padded(utf8, length), nonce(kind), key);
      },
      open: function (kind, sealed) {
        return nacl.secretbox.open(sealed, nonce(kind), key);
      },
    };
  }

  /** Messages, a line each, then a zero, then the bytes that any of them has `attached`. */
  function unpack(plain) {
    var end = 0;
    while (plain[end]) end++;
    var lines = decodeURIComponent(escape(characters(plain.subarray(0, end++))));
    return (lines ? lines.split("\n") : []).map(function (line) {
      var message = JSON.parse(line);
      if ("attached" in message) message.attached = plain.subarray(end, end += message.attached);
      return message;
    });
  }

  /**
   * `listener` gets the laptop's messages, {type: "opened"} and {type: "lost"}. Both ends give up
   * after `patience` seconds of silence. It throws if the browser is too old to encrypt.
   */
  function keepLink(patience, listener) {
    var keys = nacl.box.keyPair();
    var requests = [];
    var timer = 0;
    var heard = 0;
    var spoke = 0;
    var link = null; // while one is open

    function expectMore() {
      heard = Date.now();
      clearTimeout(timer);
      timer = setTimeout(lose, patience * 1000);
    }

    function post(verb, header, body, done) {
      var request = new XMLHttpRequest();
      request.open("POST", "/link/" + verb, true);
      request.setRequestHeader("Cold-Open", header);
      request.responseType = "arraybuffer";
      request.onprogress = stillReading;
      request.onreadystatechange = function () {
        if (request.readyState !== 4 || requests.indexOf(request) < 0) return;
        requests.splice(requests.indexOf(request), 1);
        if (request.status === 200) done(new Uint8Array(request.response || 0));
        else lose(request.status);
      };
      requests.push(request);
      spoke = Date.now();
      request.send(new Uint8Array(body).buffer);
    }

    /** A large answer on a weak signal is no silence, at either end. */
    function stillReading(event) {
      if (!link || !event.loaded) return;
      expectMore();
      if (event.loaded !== event.total && Date.now() - spoke > BEAT) sendUnsent();
    }

    function open() {
      keys = keys || nacl.box.keyPair();
      expectMore();
      post("open", String(patience), keys.publicKey, function (theirs) {
        if (theirs.length !== nacl.box.publicKeyLength) return lose();
        var key = nacl.box.before(theirs, keys.secretKey);
        keys = null;
        link = { id: hex(theirs), cipher: cipher(key), unsent: [], sending: false };
        wait();
        listener({ type: "opened" });
      });
    }

    function wait() {
      var asked = link;
      expectMore();
      post("wait", link.id, link.cipher.seal("wait", ""), function (sealed) {
        var plain = link.cipher.open("news", sealed);
        if (!plain) return lose();
        wait();
        unpack(plain).forEach(function (message) {
          if (link === asked) listener(message);
        });
      });
    }

    /** One request at a time, so that messages arrive in order. */
    function sendUnsent() {
      if (link.sending) return;
      var lines = link.unsent.shift() || "";
      while (link.unsent.length && lines.length + link.unsent[0].length < MOST_AT_ONCE) {
        lines += "\n" + link.unsent.shift();
      }
      link.sending = true;
      post("send", link.id, link.cipher.seal("send", lines), function () {
        link.sending = false;
        if (link.unsent.length) sendUnsent();
      });
    }

    /** The laptop knows at once, since the request that was waiting for news is cut off. */
    function lose(status) {
      link = null;
      requests.splice(0, requests.length).forEach(function (request) {
        request.abort();
      });
      clearTimeout(timer);
      timer = setTimeout(open, RETRY);
      listener({ type: "lost", crowded: status === 429 });
    }

    // Timers stand still while a phone sleeps.
    document.addEventListener("visibilitychange", function () {
      if (document.hidden || (link && Date.now() - heard < patience * 1000)) return;
      lose();
      open();
    }, false);
    // A page that is kept for Back must hold no dead link.
    addEventListener("pagehide", lose, false);
    open();

    return {
      /** It is dropped while there is no link. */
      send: function (text) {
        if (!link) return;
        link.unsent.push(text);
        sendUnsent();
      },
      lose: lose,
      /** When the laptop was last heard from. */
      heard: function () {
        return heard;
      },
    };
  }

  window["coldOpen"] = { keepLink: keepLink, characters: characters };
})();
