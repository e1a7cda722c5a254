// What can befall an export on its way to a player. None of this ever turns a fault into a pass.

// How zip, gzip, 7z and RAR files begin.
const COMPRESSED = ["PK\x03\x04", "\x1f\x8b", "7z\xbc\xaf", "Rar!"];

// Throws if the file is not an export as it stands, but may well have one inside.
function refuseWrapped(bytes) {
  const magic = String.fromCharCode(...bytes.subarray(0, 4));
  if (COMPRESSED.some((start) => magic.startsWith(start))) throw new Unusable("zipped");
  const start = [...filled(linesOf(bytes.subarray(0, 60000)))];
  if (!start.length) throw new Unusable("empty");
  // Indented, made into one list or one line, given curly quotes, or saved as rich text or a web page.
  const relaid = /^(\{$|\[|\{\s*[“”]|\{\\rtf|<|\{[^{}]*\}\s*\{)/.test(start[0]);
  if (relaid && start.join("").includes(FORMAT)) throw new Unusable("reformatted");
}

// Why a chain broke off, if that was no tampering: `unfinished`, `reformatted` or null.
function mishapOf(bytes, chain) {
  const lines = [...filled(linesOf(bytes))];
  if (attempt(() => JSON.parse(lines[0]).format) !== FORMAT) return null;
  const [broken, ...rest] = lines.slice(chain.heads.length + 1);
  if (broken === undefined) return "unfinished";
  if (!broken.startsWith("{") || attempt(() => JSON.parse(broken))) return null;
  if (!rest.length) return /[\r\n]/.test(String.fromCharCode(...bytes.subarray(-4))) ? null : "unfinished";
  // A mail program or an editor may have wrapped the line.
  const end = rest.findIndex((line) => /^\{\s*"entry"\s*:/.test(line));
  const wrapped = [broken, ...(end < 0 ? rest : rest.slice(0, end))].join("");
  return attempt(() => JSON.parse(wrapped)) ? "reformatted" : null;
}

// Whether it has hidden rows that players may not read: an unrevealed secret, or words that are kept or withdrawn.
function holdsSecrets(bytes) {
  const [opened, struck, amended] = [new Set(), new Set(), new Set()];
  const telling = [];
  for (const line of linesOf(bytes)) if (/hidden\\?\/|secret\.revealed|entry\.(undone|voided|amended)/.test(line)) telling.push(line);
  const replaced = (number) => struck.has(number) || amended.has(number);
  // From the end, since a correction that was undone in its turn strikes nothing.
  return telling.reverse().some((line) => attempt(() => {
    const { entry, rows } = JSON.parse(line), { words } = JSON.parse(rows[0].state);
    let withdrawn = replaced(entry);
    for (const { topic, state } of struck.has(entry) ? [] : rows) {
      if (topic === "secret.revealed") JSON.parse(state).entries.forEach((number) => opened.add(number));
      if (topic === "entry.undone" || topic === "entry.voided") struck.add(JSON.parse(state).entry);
      if (topic === "entry.amended") {
        withdrawn ||= replaced(JSON.parse(state).entry);
        amended.add(JSON.parse(state).entry);
      }
    }
    const readable = (opened.has(entry) || words === "table") && !(words && withdrawn);
    return !readable && rows.some((row) => row.id.startsWith("hidden/"));
  }));
}
