// The sheets to print.
import { element } from "../shared/common.js";

element("#print", HTMLElement).addEventListener("click", () => print());
