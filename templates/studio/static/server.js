// Talking to the studio's server.

export class Unreachable extends Error {}

export async function request(method, route, body) {
  let response, answer;
  try {
    response = await fetch(`/api/${route}`, {
      method,
      headers: { "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
      keepalive: method === "DELETE",
    });
    answer = await response.json();
  } catch {
    throw new Unreachable("The studio is not answering. Is boardgen serve still running? Your work is kept here.");
  }
  if (!response.ok) throw Object.assign(new Error(answer.error), { status: response.status });
  return answer;
}
