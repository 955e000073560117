import { render } from "preact";
import { loading, start } from "./engine/client";
import { arrive } from "./keeping/desk";
import { keepOffline } from "./offline";
import { App } from "./views/App";

start();
// The engine's own download goes first.
const stopWatching = loading.subscribe((part) => {
  if (part !== null) return;
  stopWatching();
  keepOffline();
});
await arrive();
render(<App />, document.getElementById("app") as HTMLElement);
