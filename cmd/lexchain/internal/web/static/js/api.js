// Calling the JSON API.

import { url } from './links.js';

// A double cannot hold every integer of SQLite, so a larger one is kept exact.
function exactIntegers(_, value, context) {
  const inexact = Number.isInteger(value) && !Number.isSafeInteger(value) && /^-?\d+$/.test(context?.source);
  return inexact ? BigInt(context.source) : value;
}

// get returns the answer of an endpoint, or throws an Error that people can read.
export async function get(endpoint, parameters, signal) {
  let response, body;
  try {
    response = await fetch(url(`/api/${endpoint}`, parameters), { signal });
    body = await response.text();
  } catch {
    signal?.throwIfAborted();
    throw new Error('the server does not answer; is `lexchain serve` still running?');
  }
  signal?.throwIfAborted();
  if (!response.headers.get('Content-Type')?.includes('json')) throw new Error(`the server answered ${body}`);
  const answer = JSON.parse(body, /\d{16}/.test(body) ? exactIntegers : undefined);
  if (!response.ok) throw Object.assign(new Error(answer.error), { status: response.status });
  return answer;
}
