import { useSignal } from "@preact/signals";
import type { Notice } from "../engine/types";
import { text, translate } from "../text";
import { Button } from "./controls";
import { jump } from "./view";

const PAGES_SHOWN = 8;

/** Notices that read alike are said once, with a button for each page. Lost content comes first. */
export function Notices({ notices }: { notices: Notice[] }) {
  const groups = new Map<string, Notice[]>();
  for (const notice of notices.toSorted((a, b) => +b.missing - +a.missing)) {
    const wording = translate(notice.kind, notice.text);
    if (!groups.has(wording)) groups.set(wording, []);
    groups.get(wording)!.push(notice);
  }
  if (!groups.size) return null;
  return (
    <details class="notices" open>
      <summary>
        <h2>
          {text.value.notices} <small>{notices.length}</small>
        </h2>
      </summary>
      <ul>
        {[...groups].map(([wording, alike]) => (
          <Group wording={wording} notices={alike} />
        ))}
      </ul>
    </details>
  );
}

function Group({ wording, notices }: { wording: string; notices: Notice[] }) {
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
      <p>{wording}</p>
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
