// Which of a newcomer's hints are still to come. The server grants them once, to one tab and one fight.
import { campaign } from "../shared/campaign_stamp.js";

/** @param {string} address the fight's */
const key = (address) => `hints ${campaign} ${address}`;

/** @type {(address: string, first: number) => void} */
export const offerHints = (address, first) => sessionStorage.setItem(key(address), String(first));

/** @param {string} address */
export const nextHint = (address) => Number(sessionStorage.getItem(key(address)) ?? Infinity);
