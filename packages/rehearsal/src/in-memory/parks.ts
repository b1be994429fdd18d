/** The id of the park that a wait belongs to. */
export const parkOfWait = (waitId: string): string => waitId.slice(0, waitId.lastIndexOf("-"));
