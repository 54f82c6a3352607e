/** The page's language: the browser's, until the user switches. */

import { computed, signal } from "@preact/signals";
import type { Problem } from "../engine/types";
import { en } from "./en";
import kinds from "./kinds.json";
import { zh } from "./zh";

type Language = "en" | "zh";

const KEY = "untypeset language"; // the only thing that the page stores

function preferred(): Language {
  let chosen = null;
  try {
    chosen = localStorage.getItem(KEY);
  } catch {
    // Storage is turned off.
  }
  const known = [chosen ?? "", ...navigator.languages].find((tag) => /^(en|zh)\b/.test(tag));
  return known?.startsWith("zh") ? "zh" : "en";
}

export const language = signal(preferred());
export const text = computed(() => ({ en, zh })[language.value]);

export function switchLanguage(): void {
  language.value = language.value === "en" ? "zh" : "en";
  try {
    localStorage.setItem(KEY, language.value);
  } catch {
    // The choice lasts for this visit.
  }
}

/**
 * A message from Python. kinds.json has each kind in Chinese, and in English where the original
 * speaks of the command line. A key `kind: phrase` is for those of a kind that hold the phrase,
 * and `{n}` is the last number in the original.
 */
export function translate(kind: string, original: string): string {
  const wordings: Record<string, Partial<Record<Language, string>>> = kinds;
  const variant = Object.keys(wordings).find(
    (key) => key.startsWith(`${kind}: `) && original.includes(key.slice(kind.length + 2)),
  );
  const number = original.match(/\d+(,\d{3})*/g)?.at(-1) ?? "";
  return wordings[variant ?? kind]?.[language.value]?.replace("{n}", number) ?? original;
}

export function explain({ kind, message }: Problem): string {
  return (text.value.problems as Record<string, string>)[kind] ?? translate(kind, message);
}

export const percent = (fraction: number) => `${Math.floor(fraction * 100)}%`;
export const megabytes = (bytes: number) => `${Math.ceil(bytes / 1e6)} MB`;
