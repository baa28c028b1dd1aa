// Tells a browser that cannot run the app. It is in the oldest JavaScript, so that any can read it.

(function () {
  function tell() {
    var words = document.createElement("p");
    words.className = "too-old";
    words.textContent =
      "This browser is too old to run Three-Two-Five, or has WebAssembly turned off. " +
      "Update it, or try a recent Chrome or Firefox.";
    document.body.textContent = "";
    document.body.appendChild(words);
  }
  window.addEventListener("too-old", tell);
  var needs = ["WebAssembly", "Worker", "DecompressionStream", "structuredClone"];
  for (var at = 0; at < needs.length; at++) {
    if (!(needs[at] in window)) window.addEventListener("load", tell);
  }
})();
