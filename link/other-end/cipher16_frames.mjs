// The frames of cipher16's link. docs/other-end.md shows their use.

import { createCipheriv, createDecipheriv, randomInt } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";

const HEADER_BYTES = 6;
const TAG_BYTES = 8;
const LAST_COUNT = 0xfffffffe;
const COMMAND_TRIES = 5;

/** @enum {number} */
export const Kind = Object.freeze({ FROM_NODE: 0, FROM_GATEWAY: 1, REPLY: 2 });

/** The frame is forged, damaged, or for another node. */
export class Refused extends Error {}

/** The count is not above all before it. */
export class Replayed extends Refused {}

/**
 * @param {Kind} kind
 * @param {number} answered
 * @param {Buffer} header
 */
function nonce(kind, answered, header) {
  const start = Buffer.from([kind, 0, 0, 0, 0, 0, 0]);
  start.writeUInt32BE(answered, 3);
  return Buffer.concat([start, header]);
}

/**
 * Makes a frame. Unless it is a reply, `claim` its count first.
 * @param {Buffer} key
 * @param {Kind} kind
 * @param {number} address
 * @param {number} count
 * @param {Buffer} message
 * @returns {Buffer}
 */
export function seal(key, kind, address, count, message, answered = 0) {
  const header = Buffer.alloc(HEADER_BYTES);
  header.writeUInt16BE(address, 0);
  header.writeUInt32BE(count, 2);
  const options = { authTagLength: TAG_BYTES };
  const ccm = createCipheriv("aes-128-ccm", key, nonce(kind, answered, header), options);
  ccm.setAAD(header, { plaintextLength: message.length });
  return Buffer.concat([header, ccm.update(message), ccm.final(), ccm.getAuthTag()]);
}

/**
 * Gives a frame's count and message. Unless it is a reply, `claim` the count before use.
 * @param {Buffer} key
 * @param {Kind} kind
 * @param {number} address
 * @param {Buffer} frame
 * @returns {{ count: number, message: Buffer }}
 */
export function unseal(key, kind, address, frame, answered = 0) {
  const plaintextLength = frame.length - HEADER_BYTES - TAG_BYTES;
  if (plaintextLength < 0 || plaintextLength > 0xffff) throw new Refused("not a frame");
  const header = frame.subarray(0, HEADER_BYTES);
  if (header.readUInt16BE(0) !== address) throw new Refused("another node's frame");
  const options = { authTagLength: TAG_BYTES };
  const ccm = createDecipheriv("aes-128-ccm", key, nonce(kind, answered, header), options);
  ccm.setAuthTag(frame.subarray(-TAG_BYTES));
  ccm.setAAD(header, { plaintextLength });
  try {
    const message = ccm.update(frame.subarray(HEADER_BYTES, -TAG_BYTES));
    ccm.final();
    return { count: header.readUInt32BE(2), message };
  } catch {
    throw new Refused("forged or damaged");
  }
}

/**
 * @param {number} number
 * @param {number} digits
 */
function hex(number, digits) {
  return number.toString(16).padStart(digits, "0");
}

/**
 * Stores a count, and throws `Replayed` unless it is above all that the folder has seen.
 * The count is the name of a file. Only one process can create that, and a crash leaves no lock.
 * @param {string} folder
 * @param {number} count
 */
export function claim(folder, count) {
  if (!Number.isInteger(count) || count < 0 || count > LAST_COUNT) {
    throw new Refused("the count is out of range");
  }
  fs.mkdirSync(folder, { recursive: true });
  const ours = `${hex(count, 8)}.count`;
  try {
    fs.writeFileSync(join(folder, ours), "", { flag: "wx" });
  } catch (error) {
    const exists = error instanceof Error && "code" in error && error.code === "EEXIST";
    throw exists ? new Replayed("replayed") : error;
  }
  const lower = fs.readdirSync(folder).filter((name) => name.endsWith(".count"));
  const highest = lower.sort().pop();
  // Windows cannot sync a folder.
  if (process.platform !== "win32") {
    const descriptor = fs.openSync(folder, "r");
    try {
      fs.fsyncSync(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
  }
  for (const name of lower) fs.rmSync(join(folder, name), { force: true });
  if (highest !== ours) throw new Replayed("replayed");
}

/** A node, as its gateway sees it. */
export class Peer {
  #key;
  #address;
  #received;
  #sent;

  /**
   * @param {Buffer} key
   * @param {number} address
   * @param {string} folder Its counts are kept under this.
   */
  constructor(key, address, folder) {
    this.#key = key;
    this.#address = address;
    this.#received = join(folder, `${hex(address, 4)}-received`);
    this.#sent = join(folder, `${hex(address, 4)}-sent`);
  }

  /**
   * Gives the count and message of a new frame from the node, or throws `Refused`.
   * @param {Buffer} frame
   */
  open(frame) {
    const opened = unseal(this.#key, Kind.FROM_NODE, this.#address, frame);
    claim(this.#received, opened.count);
    return opened;
  }

  /**
   * Makes a frame for a node that sleeps, in answer to its frame of that count.
   * @param {number} answered
   * @param {Buffer} message
   */
  reply(answered, message) {
    return seal(this.#key, Kind.REPLY, this.#address, randomInt(2 ** 32), message, answered);
  }

  /**
   * Makes a frame for a node that listens. Its count is the time, so it may wait a second.
   * @param {Buffer} message
   */
  async command(message) {
    for (let tries = 0; tries < COMMAND_TRIES; tries++) {
      const count = Math.floor(Date.now() / 1000);
      try {
        claim(this.#sent, count);
        return seal(this.#key, Kind.FROM_GATEWAY, this.#address, count, message);
      } catch (error) {
        if (!(error instanceof Replayed)) throw error;
        await setTimeout(1000);
      }
    }
    throw new Error("the clock is behind the last command's, or others send too many");
  }
}
