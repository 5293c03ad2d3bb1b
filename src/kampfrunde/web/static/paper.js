// The sheets to print.
import { element } from "./common.js";

element("#print", HTMLElement).addEventListener("click", () => print());
