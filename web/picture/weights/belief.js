/** @import { Layer } from "../composer.js" */
import { fill, line } from "../shapes.js";

const CORNERS = 96;

/**
 * The belief about (w₁, w₂) at two standard deviations.
 * @type {Layer}
 */
export const belief = {
  depth: 30,
  shapes({ run, model: { w, factor: L } }, view) {
    if (!run.gaussian || !w || !L) return [];
    /** @type {(p: number, q: number) => number} */
    const dot = (p, q) => L[p] * L[q] + L[p + 1] * L[q + 1] + L[p + 2] * L[q + 2];
    // The Cholesky factor of that block of Σ takes a circle to the ellipse.
    const across = Math.sqrt(dot(0, 0));
    const lean = dot(0, 3) / across || 0;
    const up = Math.sqrt(Math.max(0, dot(3, 3) - lean ** 2));
    const outline = Array.from({ length: CORNERS + 1 }, (_, k) => {
      const [u, v] = [Math.cos, Math.sin].map((wave) => 2 * wave((2 * Math.PI * k) / CORNERS));
      return view.pixel([w[0] + across * u, w[1] + lean * u + up * v]);
    }).flat();
    return [
      fill([outline], { colour: "positive", opacity: 0.15 }),
      line([outline], { colour: "positive", width: 2 }),
    ];
  },
};
