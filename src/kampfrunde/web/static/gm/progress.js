// A long command may come from another tab or a script, so the fight's screen always watches.
import { element } from "../shared/common.js";
import { watchProgress } from "../shared/progress.js";

watchProgress();
// The screen finds its way back after an outage. A socket that is tried sooner would make Firefox delay the next.
element("main", HTMLElement).addEventListener("news", watchProgress);
