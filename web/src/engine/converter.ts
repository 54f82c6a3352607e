/** The page's handle on one worker. When the worker ends, every call to it fails at once. */

import { wrap, type Remote } from "comlink";
import { site, startWorker } from "../site";
import { Problem } from "./types";
import type { Answer, Calls } from "./worker";
import script from "./worker?worker&url";

type Reply<Name extends keyof Calls> = Awaited<ReturnType<Calls[Name]>>;

export class Converter {
  /** Whether a conversion has it. Short calls about finished documents come between its steps. */
  busy = false;
  started = false;
  ended = false;
  readonly ready: Promise<unknown>;
  private worker = startWorker(script);
  private remote = this.worker.then((worker) => wrap<Answer>(worker));
  private pending = new Set<(problem: Problem) => void>();

  constructor(private onEnd: () => void) {
    const controlled = !!navigator.serviceWorker?.controller;
    this.watch().catch(() => {}); // without locks, as over plain HTTP, Cancel still ends it
    this.ready = this.send("start", [site, controlled]).then(() => (this.started = true));
    this.ready.catch(() => this.end());
  }

  get idle(): boolean {
    return !this.busy && !this.pending.size;
  }

  async call<Name extends keyof Calls>(
    name: Name,
    ...args: Parameters<Calls[Name]>
  ): Promise<Reply<Name>> {
    await this.ready;
    return (await this.send(name, args)) as Reply<Name>;
  }

  end(): void {
    if (this.ended) return;
    this.ended = true;
    this.worker.then(
      (worker) => worker.terminate(),
      () => {},
    );
    for (const reject of this.pending) reject(new Problem("crash"));
    this.onEnd();
  }

  /** A worker that dies says nothing, but a lock that it held comes free. */
  private async watch(): Promise<void> {
    const lock = `untypeset worker ${Math.random()}`;
    await this.send("holdForLife", [lock]);
    await navigator.locks.request(lock, () => this.end());
  }

  private send(name: keyof Calls, args: unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.ended) return reject(new Problem("crash"));
      this.pending.add(reject);
      const ask = async (remote: Remote<Answer>) => {
        const reply = await remote(name, args);
        if ("value" in reply) return resolve(reply.value);
        reject(new Problem(reply.kind, reply.message));
        if (reply.fatal) this.end();
      };
      this.remote
        .then(ask, () => reject(new Problem("download")))
        .catch(reject)
        .finally(() => this.pending.delete(reject));
    });
  }
}
