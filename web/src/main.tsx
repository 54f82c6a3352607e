import { render } from "preact";
import { start, startup } from "./engine/pool";
import { keepForOffline } from "./offline/offline";
import "./styles/index.css";
import { App } from "./ui/app";
import { hasWork } from "./work/queue";

const root = document.getElementById("app")!;
if (location.protocol === "file:") {
  document.getElementById("needs-server")!.removeAttribute("id"); // which hides it
} else {
  start().catch(() => {}); // the page shows why, and offers another try
  root.replaceChildren();
  render(<App />, root);
  const stopWaiting = startup.subscribe(({ step }) => {
    if (step !== "ready") return;
    stopWaiting();
    void keepForOffline(hasWork);
  });
}
