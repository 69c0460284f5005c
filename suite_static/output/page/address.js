// The page's state lives in its address, so that links, Back and a reload all work.

// A function's help shares the line of its `def`, so the kind is a part of the name.
const idOf = (entry) => [placeOf(entry), entry.kind].filter(Boolean).join(":");

function addressOf(state) {
  const given = Object.entries(state).filter(([, value]) => value !== undefined);
  return `#${new URLSearchParams(given)}`.replaceAll("%2F", "/").replaceAll("%3A", ":");
}

// The filters go along, so that following the link leaves the list as it is.
const linkTo = (entry, finding, filterState) =>
  addressOf({ at: idOf(entry), finding: finding.fingerprint, ...filterState });

const readAddress = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

function writeAddress(state, isNewStep) {
  const address = addressOf(state);
  if (address === location.hash) return;
  try {
    history[isNewStep ? "pushState" : "replaceState"](null, "", address);
  } catch {
    // A sandboxed frame has no history to keep.
  }
}

// The fingerprint comes first, because it finds the same finding in a later report.
function entryAt({ at, finding }, entries) {
  const holders = entries.filter((entry) => findingIn(entry.findings, finding));
  const isAt = (entry) => idOf(entry) === at;
  return holders.find(isAt) ?? holders[0] ?? entries.find(isAt);
}

const findingIn = (findings, wanted) =>
  wanted && findings.find(({ fingerprint }) => fingerprint === wanted);
