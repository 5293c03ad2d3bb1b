// Waits for the fight to end, as after an undo of its last blow.
import { element } from "../shared/common.js";
import { stayConnected } from "../shared/connection.js";

const { home = "", revision } = element("main", HTMLElement).dataset;

stayConnected({
  path: `${home}/watch`,
  probed: "/static/shared/icon.svg",
  onNews: (news) => (news.revision ?? revision) === revision || location.reload(),
  onLost() {},
});
