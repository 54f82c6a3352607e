import { useSignal } from "@preact/signals";
import { ArrowLeft, ArrowRight, Pencil, Plus, Trash2 } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { OutlineEntry } from "../engine/types";
import { text } from "../text";
import type { Job } from "../work/job";
import { Button } from "./controls";
import { jump } from "./view";

const DEEPEST_INDENT = 6;

export function Outline({ job }: { job: Job }) {
  const t = text.value;
  const entries = job.outline.value;
  const isEditing = useSignal(false);
  const current = useSignal(0);
  const highest = entries.reduce((level, entry) => Math.min(level, entry.level), Infinity);

  const replace = (index: number, ...replacements: OutlineEntry[]) => {
    job.outline.value = entries.toSpliced(index, 1, ...replacements);
    current.value = Math.max(index + replacements.length - 1, 0);
  };
  const toggleEditing = () => {
    isEditing.value = !isEditing.value;
    if (isEditing.value && !entries.length) replace(0, blank(t.newEntry, 1, 1));
  };
  // One tab stop for the whole list, and the arrow keys within it.
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || !(event.target as Element).matches(".row")) return;
    event.preventDefault();
    const item = (event.target as Element).parentElement!;
    const next = step > 0 ? item.nextElementSibling : item.previousElementSibling;
    next?.querySelector<HTMLElement>("button, input")?.focus();
  };
  const pick = (index: number) => {
    current.value = index;
    if (!isEditing.value) jump(entries[index]!, "preview");
  };

  return (
    <nav class="outline" aria-label={t.outline}>
      <header>
        <h2>{t.outline}</h2>
        <Button
          icon={isEditing.value ? undefined : Pencil}
          label={isEditing.value ? t.doneEditing : t.editOutline}
          look={isEditing.value ? "chip" : "quiet icon"}
          disabled={job.state.value === "converting"}
          onClick={toggleEditing}
        />
      </header>
      {!entries.length && <p>{t.noOutline}</p>}
      <ol onKeyDown={onKeyDown} inert={job.state.value === "converting"}>
        {entries.map((entry, index) => (
          <li style={{ "--depth": Math.min(entry.level - highest, DEEPEST_INDENT) }}>
            {isEditing.value && index === current.value ? (
              <EntryEditor entry={entry} replace={replace.bind(null, index)} />
            ) : (
              <button
                type="button"
                class={entry.level === highest ? "row top" : "row"}
                tabIndex={index === current.value || isEditing.value ? 0 : -1}
                onClick={() => pick(index)}
              >
                <span>{entry.title}</span>
                <small>{entry.page}</small>
              </button>
            )}
          </li>
        ))}
      </ol>
    </nav>
  );
}

function blank(title: string, level: number, page: number): OutlineEntry {
  return { title, level, page, label: "", top: null };
}

function EntryEditor(props: {
  entry: OutlineEntry;
  replace: (...entries: OutlineEntry[]) => void;
}) {
  const t = text.value;
  const { entry, replace } = props;
  const title = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => title.current!.focus(), []);
  const change = (changes: Partial<OutlineEntry>) => replace({ ...entry, ...changes });
  const movePage = ({ valueAsNumber: page }: HTMLInputElement) =>
    Number.isInteger(page) && page > 0 && change({ page, label: "", top: null });
  const add = () => replace(entry, blank(t.newEntry, entry.level, entry.page));
  return (
    <div class="entry">
      <input
        ref={title}
        aria-label={t.entryTitle}
        value={entry.title}
        spellcheck={false}
        autocomplete="off"
        onInput={({ currentTarget }) => change({ title: currentTarget.value })}
      />
      <input
        type="number"
        min={1}
        aria-label={t.entryPage}
        value={entry.page}
        onInput={({ currentTarget }) => movePage(currentTarget)}
      />
      <Button
        icon={ArrowLeft}
        label={t.promote}
        look="quiet icon"
        onClick={() => change({ level: Math.max(entry.level - 1, 1) })}
      />
      <Button
        icon={ArrowRight}
        label={t.demote}
        look="quiet icon"
        onClick={() => change({ level: entry.level + 1 })}
      />
      <Button icon={Plus} label={t.addEntry} look="quiet icon" onClick={add} />
      <Button icon={Trash2} label={t.deleteEntry} look="quiet icon" onClick={() => replace()} />
    </div>
  );
}
