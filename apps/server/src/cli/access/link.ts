import { type ConnectionOptions, clientCommand, connect, findServer } from "../connection.ts";
import { examples } from "../help.ts";
import { print, printJson } from "../terminal.ts";

export const linkCommand = clientCommand("link")
  .description("print the link that signs a browser in; it holds the token")
  .addHelpText("after", examples("signalbox link", 'xdg-open "$(signalbox link)"'))
  .action(async (options: ConnectionOptions) => {
    const { url, token } = findServer(options);
    const { server } = await connect(options).request("GET /api/me");
    // A remote server with no public address knows only the one that it listens on.
    const link = `${options.url ? url : server.publicUrl}/?token=${encodeURIComponent(token)}`;
    if (options.json) printJson({ link });
    else print(link);
  });
