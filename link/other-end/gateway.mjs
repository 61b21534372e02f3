import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

import { Peer, Refused } from "./cipher16_frames.mjs";

const key = Buffer.from(readFileSync("key.hex", "utf8").trim(), "hex");
const node = new Peer(key, 0x0430, "counts");
const listens = process.argv.includes("--listens");

for await (const line of createInterface({ input: process.stdin })) {
  try {
    const { count, message } = node.open(Buffer.from(line.trim(), "hex"));
    console.error(`${count} ${message.toString("hex")}`);
    const ok = Buffer.from("ok");
    const answer = listens ? await node.command(ok) : node.reply(count, ok);
    console.log(answer.toString("hex"));
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    console.error("refused:", error.message);
  }
}
