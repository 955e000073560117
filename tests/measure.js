// The smallest text in pixels, the lowest contrast, and what overflows, overlaps or runs through a box.
() => {
  const shown = selector => [...document.querySelectorAll(selector)].filter(e => e.getClientRects().length);
  const box = element => element.getBoundingClientRect();
  const inside = (x, y, r) => x > r.left && x < r.right && y > r.top && y < r.bottom;
  const luminance = colour => {
    const linear = colour.match(/[\d.]+/g).map(c => (c > 10 ? ((c / 255 + 0.055) / 1.055) ** 2.4 : c / 3294));
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05;
  };
  const frame = text => text.parentElement.closest(":has(> rect)").querySelector(":scope > rect");
  const ground = element => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? ground(element.parentElement) : colour;
  };
  const look = { size: Infinity, contrast: Infinity, faults: [] };
  const worded = shown("*").filter(e => [...e.childNodes].some(n => n.nodeType === 3 && n.data.trim()));
  for (const element of worded) {
    const style = getComputedStyle(element), drawn = element instanceof SVGElement;
    const colours = drawn ? [style.fill, getComputedStyle(frame(element)).fill] : [style.color, ground(element)];
    const [dark, light] = colours.map(luminance).sort((a, b) => a - b);
    look.size = Math.min(look.size, parseFloat(style.fontSize) * (drawn ? element.getScreenCTM().a : 1));
    look.contrast = Math.min(look.contrast, light / dark);
  }
  const texts = shown("text").map(text => [text, box(text)]);
  texts.forEach(([text, r], n) => {
    const around = box(frame(text));
    if (!inside(r.left, r.top, around) || !inside(r.right, r.bottom, around)) {
      look.faults.push(`overflow: ${text.textContent}`);
    }
    if (texts.slice(n + 1).some(([, o]) => r.left < o.right && o.left < r.right && r.top + 2 < o.bottom && o.top + 2 < r.bottom)) {
      look.faults.push(`overlap: ${text.textContent}`);
    }
  });
  const boxes = shown("g > rect").map(box);
  for (const path of shown("path")) {
    const matrix = path.getScreenCTM();
    for (let along = 4; along < path.getTotalLength(); along += along < 40 ? 4 : 25) {
      const { x, y } = path.getPointAtLength(along).matrixTransform(matrix);
      if (boxes.some(r => inside(x, y, r))) look.faults.push(`crossing: ${path.getAttribute("d")}`);
    }
  }
  for (const pane of shown("html, #board, #side, figure, ol")) {
    if (pane.scrollWidth > pane.clientWidth) look.faults.push(`sideways: ${pane.id || pane.tagName}`);
  }
  return look;
}
