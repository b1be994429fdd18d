/** An option for `NODE_OPTIONS` that sets a server's clock ahead or, if negative, back. */
export const clockAhead = (milliseconds: number): string =>
  `--import=data:text/javascript,${encodeURIComponent(`const { now } = Date; Date.now = () => now() + ${milliseconds};`)}`;
