/** How people hear of their tasks. */
export interface Post {
  /** The task's page or, for a guest, their personal link. */
  urlOf(taskId: string, guest: boolean): string;
  /** Whether the server can send mail. */
  mails: boolean;
}
