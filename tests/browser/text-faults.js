// Finds text that is cut off, or that lies over other text: in the page, and on its canvases.

// Each canvas notes where it has written since it was cleared, and passes that on with its image.
{
  const pen = CanvasRenderingContext2D.prototype;
  const { fillText, clearRect, drawImage } = pen;
  pen.clearRect = function (...given) {
    this.canvas.written = [];
    return clearRect.apply(this, given);
  };
  pen.drawImage = function (image, ...given) {
    if (image.written?.length) this.canvas.written?.push(...image.written);
    return drawImage.call(this, image, ...given);
  };
  pen.fillText = function (text, x, y, room) {
    const size = this.measureText(text), scale = Math.min(1, (room ?? Infinity) / size.width);
    const [a, b] = [
      [-scale * size.actualBoundingBoxLeft, -size.actualBoundingBoxAscent],
      [scale * size.actualBoundingBoxRight, size.actualBoundingBoxDescent],
    ].map(([x, y]) => this.getTransform().transformPoint({ x, y }));
    const [left, right] = [a.x, b.x].sort((p, q) => p - q);
    const [top, bottom] = [a.y, b.y].sort((p, q) => p - q);
    if (text.trim()) this.canvas.written?.push({ text, left, right, top, bottom });
    return room === undefined ? fillText.call(this, text, x, y) : fillText.call(this, text, x, y, room);
  };
}

// A box that scrolls up and down cuts nothing, since the rest can be reached.
window.textFaults = () => {
  const [faults, AIR] = [[], 2];
  const overlaps = (boxes) => boxes.forEach((a, k) => boxes.slice(0, k).forEach((b) => {
    const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
    const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
    if (across > AIR && down > AIR && a.layer === b.layer) faults.push(`${a.text} over ${b.text}`);
  }));
  const seen = { visibilityProperty: true, opacityProperty: true };
  const [walker, boxes] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), []];
  while (walker.nextNode()) {
    const [node, range] = [walker.currentNode, new Range()];
    const [parent, text] = [node.parentElement, node.data.trim().slice(0, 30)];
    if (!text || !parent.checkVisibility(seen) || parent.closest("textarea, option")) continue;
    range.selectNodeContents(node);
    lines: for (const { left, right, top, height } of range.getClientRects()) {
      const box = { text, left, right, top: top + height / 4, bottom: top + (3 * height) / 4 };
      if (right - left < 3) continue;
      for (let each = parent; each; each = each.parentElement) {
        const { overflowX, overflowY, position } = getComputedStyle(each);
        const edge = each.getBoundingClientRect();
        if (/sticky|fixed/.test(position)) box.layer ??= each;
        if (overflowX === "visible" || each === document.body) continue;
        if (edge.width <= 2 || edge.height <= 2) continue lines; // It is for a screen reader.
        const isBeside = box.left < edge.left - AIR || box.right > edge.right + AIR;
        const isBeyond = box.top < edge.top - AIR || box.bottom > edge.bottom + AIR;
        if (isBeside || (isBeyond && !/auto|scroll/.test(overflowY))) faults.push(`${text} is cut`);
        if (isBeside || isBeyond) continue lines;
        if (position === "fixed") break;
      }
      if (box.left < -AIR || box.right > innerWidth + AIR) faults.push(`${text} is off the screen`);
      boxes.push(box);
    }
  }
  overlaps(boxes);
  for (const canvas of document.querySelectorAll("canvas")) {
    const { written = [], width, height } = canvas;
    if (!canvas.checkVisibility()) continue;
    overlaps(written);
    for (const { text, left, right, top, bottom } of written)
      if (Math.max(-left, -top, right - width, bottom - height) > AIR) faults.push(`${text} is cut`);
  }
  const floor = document.querySelector(".ml-footer")?.getBoundingClientRect().top;
  for (const plane of document.querySelectorAll(".ml-slide .ml-plane")) {
    if (plane.getBoundingClientRect().bottom > floor + 30) faults.push("a plane is out of view");
  }
  return [...new Set(faults)];
};

window.faultsOfEveryBeat = async () => {
  const [found, { dataset }] = [{}, document.querySelector("[data-player]")];
  for (let last, place; (place = `${dataset.scene}.${dataset.beat}`) !== last; last = place) {
    const faults = window.textFaults();
    if (faults.length) found[place] = faults;
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "PageDown", bubbles: true }));
    for (let k = 0; k < 2; k++) await new Promise(requestAnimationFrame);
  }
  return found;
};
