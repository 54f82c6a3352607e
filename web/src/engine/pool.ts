/** The workers: one at once, a second when that is ready, and more as work calls for them. */

import { signal } from "@preact/signals";
import { site } from "../site";
import { Converter } from "./converter";
import { download, STARTUP } from "./packs";
import { asProblem, type Problem } from "./types";

const MOST = 4; // past this, the stages that see the whole document set the pace
const gigabytes = (navigator as { deviceMemory?: number }).deviceMemory ?? MOST;
const SIZE = Math.max(1, Math.floor(Math.min(MOST, navigator.hardwareConcurrency, gigabytes)));
const WARM = Math.min(2, SIZE);

export type Startup =
  | { step: "downloading"; fraction: number }
  | { step: "starting" | "ready" }
  | { step: "failed"; problem: Problem };

export const startup = signal<Startup>({ step: "starting" });

const converters = new Set<Converter>();
const waiting: (() => void)[] = [];
let starting: Promise<void> | undefined;

/** Resolves once a worker has started. After a failure, the next call tries again. */
export function start(): Promise<void> {
  return (starting ??= (async () => {
    try {
      startup.value = { step: "starting" };
      await download(STARTUP, site, (fraction) => {
        startup.value = { step: "downloading", fraction };
      });
      startup.value = { step: "starting" };
      await spawn().ready;
      startup.value = { step: "ready" };
      keepWarm();
    } catch (error) {
      starting = undefined;
      startup.value = { step: "failed", problem: asProblem(error) };
      throw error;
    }
  })());
}

/** A worker to lead a conversion, in the order asked for. */
export async function acquire(signal: AbortSignal): Promise<Converter> {
  await start();
  return new Promise((resolve, reject) => {
    waiting.push(() => (signal.aborted ? reject(signal.reason as Error) : resolve(take())));
    serve();
  });
}

/** A spare worker to help, if there is one. A long task is worth waiting for a new one. */
export function borrow(isLong: boolean): Converter | undefined {
  return (isLong ? hasRoom() : free()?.started) ? take() : undefined;
}

export function release(converter: Converter): void {
  converter.busy = false;
  serve();
}

/** A worker for a short call that needs no document. */
export async function any(): Promise<Converter> {
  await start();
  return free() ?? [...converters][0] ?? spawn();
}

/** Firefox leaves a worker that started before the service worker without it, even offline. */
export async function replaceUncontrolled(): Promise<void> {
  for (const converter of [...converters]) {
    if (!(await converter.call("isUncontrolled").catch(() => false))) continue;
    while (!converter.idle && !converter.ended) await new Promise((wake) => setTimeout(wake, 200));
    converter.end();
  }
}

function free(): Converter | undefined {
  const all = [...converters].filter((converter) => !converter.busy);
  return all.find((one) => one.started && one.idle) ?? all.find((one) => one.started) ?? all[0];
}

const hasRoom = () => converters.size < SIZE || !!free();

function take(): Converter {
  const converter = free() ?? spawn();
  converter.busy = true;
  return converter;
}

function serve(): void {
  while (waiting.length && hasRoom()) waiting.shift()?.();
}

function keepWarm(): void {
  while (converters.size < WARM) spawn();
}

function spawn(): Converter {
  const converter = new Converter(() => {
    converters.delete(converter);
    if (converter.started) keepWarm(); // one that couldn't start would fail over and over
    serve();
  });
  converters.add(converter);
  return converter;
}
