// The registry of the plane's layers.

export { arrow } from "./arrow.js";
export { asked } from "./asked.js";
export { band } from "./band.js";
export { bound } from "./bound.js";
export { boundary } from "./boundary.js";
export { fan } from "./fan.js";
export { flips } from "./flips.js";
export { fresh } from "./fresh.js";
export { ghost } from "./ghost.js";
export { hindsight } from "./hindsight.js";
export { labels } from "./labels.js";
export { points } from "./points.js";
export { reference } from "./reference.js";
export { regions } from "./regions.js";
export { residuals } from "./residuals.js";
export { result } from "./result.js";
export { rings } from "./rings.js";
export { sample } from "./sample.js";
export { slack } from "./slack.js";
export { sweep } from "./sweep.js";
export { swept } from "./swept.js";
export { track } from "./track.js";
export { trail } from "./trail.js";
export { truth } from "./truth.js";
export { update } from "./update.js";
export { voters } from "./voters.js";
