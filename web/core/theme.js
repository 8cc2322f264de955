/** @import { Palette } from "./types.js" */

/**
 * Follows the host's theme, judged by the colour of its text, and sets the CSS variables.
 * @param {HTMLElement} root
 * @param {Record<string, Palette>} palettes
 */
export function applyTheme(root, palettes) {
  const { color } = getComputedStyle(root.parentElement ?? root);
  const [red, green, blue] = (color.match(/[\d.]+/g) ?? []).map(Number);
  const name = red + green + blue > 384 ? "dark" : "light";
  if (root.dataset.theme !== name) {
    root.dataset.theme = root.style.colorScheme = name;
    for (const [key, colour] of Object.entries(palettes[name])) {
      root.style.setProperty(`--ml-${key}`, colour);
    }
  }
  return palettes[name];
}
