// A worker in a browser.

import type { Message } from "./protocol.js";
import { serve } from "./serve.js";

const receive = serve((reply) => {
  postMessage(reply);
});

onmessage = (event: MessageEvent<Message>) => {
  receive(event.data);
};
