import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { language, text } from "../text";
import { dropped } from "../work/files";
import { converting, jobs, pageState, selected } from "../work/queue";
import { take } from "./actions";
import { Dialogs } from "./dialogs";
import { Toast } from "./feedback";
import { Header } from "./header";
import { Home } from "./home";
import { Workspace } from "./workspace";

export function App() {
  const state = pageState.value;
  const job = selected.value;
  // After rendering, so that whoever waits for a state finds its result in the page.
  useLayoutEffect(() => {
    document.body.dataset.state = state;
    document.documentElement.lang = language.peek() === "zh" ? "zh-Hans" : "en";
    // Never the file's name, which the browser would keep in its history.
    document.title = text.peek().title;
  }, [state, language.value]);
  useEffect(guardUnsavedWork, []);
  return (
    <>
      <Header />
      {job ? <Workspace job={job} /> : <Home />}
      <DropTarget />
      <Dialogs />
      <Toast />
    </>
  );
}

function guardUnsavedWork(): void {
  addEventListener("beforeunload", (event) => {
    if (converting.value.length || jobs.value.some((job) => job.edited.value))
      event.preventDefault();
  });
}

/** The whole window takes a drop. */
function DropTarget() {
  const depth = useSignal(0); // entering a child comes before leaving its parent
  useEffect(() => {
    const on = (
      name: `drag${"enter" | "leave" | "over"}` | "drop",
      act: (files: DataTransfer) => void,
    ) =>
      window.addEventListener(name, (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        act(event.dataTransfer);
      });
    on("dragenter", () => depth.value++);
    on("dragleave", () => depth.value--);
    on("dragover", (files) => (files.dropEffect = "copy"));
    on("drop", (files) => {
      depth.value = 0;
      take(dropped(files));
    });
  }, []);
  return (
    <div class="drop-cover" hidden={depth.value <= 0} aria-hidden="true">
      <p>{text.value.dropNow}</p>
    </div>
  );
}
