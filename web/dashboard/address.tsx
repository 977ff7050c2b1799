// A page whose address holds its whole view changes that view with plain links and GET forms.

/** This page with some parameters replaced. An undefined one is taken out. */
export function hrefWith(address: URLSearchParams, changes: Record<string, string | undefined>): string {
  const changed = new URLSearchParams(address);
  for (const [name, value] of Object.entries(changes)) {
    if (value === undefined) changed.delete(name);
    else changed.set(name, value);
  }
  return `?${changed}`;
}

/** Carries the rest of the address through a form. */
export function Carried({ address, except }: { address: URLSearchParams; except: string[] }) {
  return (
    <>
      {[...address].map(
        ([name, value]) => !except.includes(name) && <input type="hidden" name={name} value={value} />,
      )}
    </>
  );
}
