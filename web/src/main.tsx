import { effect } from "@preact/signals";
import { render } from "preact";
import { start, startup } from "./engine/pool";
import { holdLockWhile, keepForOffline } from "./offline/offline";
import "./styles/index.css";
import { App } from "./ui/app";
import { hasWork, pageState } from "./work/queue";

const QUIET = 1000; // milliseconds

const root = document.getElementById("app")!;
if (location.protocol === "file:") {
  document.getElementById("needs-server")!.removeAttribute("id"); // which hides it
} else {
  start().catch(() => {}); // the page shows why, and offers another try
  root.replaceChildren();
  render(<App />, root);
  holdLockWhile(hasWork);
  keepWhenQuiet();
}

/** Saving the site takes bandwidth and a core, so starting up and converting come first. */
function keepWhenQuiet(): void {
  const stopWatching = effect(() => {
    if (startup.value.step !== "ready" || pageState.value === "converting") return;
    const timer = setTimeout(() => {
      stopWatching();
      void keepForOffline(hasWork);
    }, QUIET);
    return () => clearTimeout(timer);
  });
}
