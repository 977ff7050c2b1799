import type { ComponentChildren } from 'preact';

export function Heading(props: { title: string; lead?: ComponentChildren; children?: ComponentChildren }) {
  return (
    <div class="tc-heading">
      <div>
        <h1>{props.title}</h1>
        {props.lead && <p>{props.lead}</p>}
      </div>
      {props.children}
    </div>
  );
}

export function Empty({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <div class="card tc-empty">
      <h1>{title}</h1>
      {children}
    </div>
  );
}

/** Text that one click selects, ready to copy. */
export function Snippet({ children }: { children: string }) {
  return <pre class="tc-copy">{children}</pre>;
}
