// A chart's PNG is drawn here when it is asked for: drawing them all would slow every build.
(() => {
  const SCALE = 3;

  // From the page, since a canvas does not give up what it loaded from file://.
  async function picture(figure) {
    const drawn = figure.querySelector("svg");
    const copy = drawn.cloneNode(true);
    const [width, height] = ["width", "height"].map((side) => parseFloat(drawn.getAttribute(side)));
    copy.style.cssText = `color: #000; font-family: ${getComputedStyle(drawn).fontFamily}`;
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
    await image.decode();
    const canvas = Object.assign(document.createElement("canvas"), { width: SCALE * width, height: SCALE * height });
    const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "#fff" });
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(image, 0, 0, canvas.width, canvas.height);
    return canvas.toDataURL("image/png");
  }

  for (const link of document.querySelectorAll(".downloads a")) {
    const name = decodeURIComponent(link.pathname.split("/").at(-1));
    Object.assign(link, { download: name, title: name });
    if (!name.endsWith(".svg") || link.nextElementSibling) continue;
    const download = name.replace(/svg$/, "png");
    const png = Object.assign(document.createElement("a"), { href: "#", textContent: "PNG", download, title: download });
    png.addEventListener("click", async (event) => {
      event.preventDefault();
      Object.assign(document.createElement("a"), { download, href: await picture(link.closest("figure")) }).click();
    });
    link.after(" ", png);
  }
})();
