import { useSignal } from "@preact/signals";
import type { Notice } from "../engine/types";
import { text, translate } from "../text";
import { Button } from "./controls";
import { jump } from "./view";

const PAGES_SHOWN = 8;
const COUNTED = ["hidden-text", "unknown-characters"];
const COUNT = /\d+(,\d{3})*/;

/** Many sound files have hidden text, and a warning on each would hide the ones that matter. */
export const needsAttention = ({ kind }: Notice) => kind !== "hidden-text";
const urgency = (notice: Notice) => +needsAttention(notice) + +notice.missing;

/** Notices that read alike are said once, with a button for each page. Lost content comes first. */
export function Notices({ notices }: { notices: Notice[] }) {
  const groups = new Map<string, Notice[]>();
  for (const notice of notices.toSorted((a, b) => urgency(b) - urgency(a))) {
    const key = COUNTED.includes(notice.kind) ? notice.kind : notice.text;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(notice);
  }
  if (!groups.size) return null;
  return (
    <details class="notices" open={notices.some(needsAttention)}>
      <summary>
        <h2>
          {text.value.notices} <small>{notices.length}</small>
        </h2>
      </summary>
      <ul>
        {[...groups.values()].map((alike) => (
          <Group notices={alike} />
        ))}
      </ul>
    </details>
  );
}

/** Where the notices count characters, it gives their total. */
function wordingOf(notices: Notice[]): string {
  const count = (notice: Notice) => Number(COUNT.exec(notice.text)?.[0].replaceAll(",", ""));
  const { kind, text } = notices.find((notice) => count(notice) > 1) ?? notices[0]!;
  if (!COUNTED.includes(kind)) return translate(kind, text);
  const total = notices.reduce((sum, notice) => sum + count(notice), 0);
  return translate(kind, text.replace(COUNT, total.toLocaleString("en")));
}

function Group({ notices }: { notices: Notice[] }) {
  const t = text.value;
  const limit = useSignal(PAGES_SHOWN);
  const pages = [...new Set(notices.flatMap(({ page }) => page ?? []))];
  const hidden = pages.length - limit.value;
  const show = (page: number) => {
    const places = notices.flatMap((notice) => (notice.page === page ? notice.places : []));
    jump({ page, places }, "pdf");
  };
  return (
    <li>
      <p>{wordingOf(notices)}</p>
      <div class="pages">
        {pages.slice(0, limit.value).map((page) => (
          <Button label={t.page(page)} look="chip" onClick={() => show(page)} />
        ))}
        {hidden > 0 && (
          <Button
            label={t.morePages(hidden)}
            look="link"
            onClick={() => (limit.value = Infinity)}
          />
        )}
      </div>
    </li>
  );
}
