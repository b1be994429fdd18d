const CREDENTIAL =
  /authoriz|authenticat|token|secret|passw|credential|signature|hmac|cookie|(api|access|subscription|functions?)[-_]?key|(^|[-_])(auth|sig|jwt|pwd)($|[-_])|^(x[-_])?key$/i;

/** Whether a header or a query parameter with this name is likely to prove who sent it. */
export const isCredentialName = (name: string): boolean => CREDENTIAL.test(name);
