import type { ComponentChildren } from 'preact';
import { useContext } from 'preact/hooks';
import { UserError } from '../../support/errors.js';
import { FormToken } from './layout.js';

interface Labelled {
  name: string;
  label: string;
  hint?: ComponentChildren;
}

export function Form(props: { action: string; class?: string; children: ComponentChildren }) {
  return (
    <form method="post" action={props.action} class={props.class}>
      <input type="hidden" name="token" value={useContext(FormToken)} />
      {props.children}
    </form>
  );
}

function Field({ name, label, hint, children }: Labelled & { children: ComponentChildren }) {
  return (
    <div class="tc-field">
      <label for={name}>{label}</label>
      {children}
      {hint && (
        <p id={`${name}-hint`} class="muted small">
          {hint}
        </p>
      )}
    </div>
  );
}

const control = ({ name, hint }: Labelled) => ({
  name,
  id: name,
  'aria-describedby': hint ? `${name}-hint` : undefined,
});

interface InputProps extends Labelled {
  value?: string;
  type?: 'text' | 'password' | 'number' | 'time' | 'url' | 'search';
  placeholder?: string;
  required?: boolean;
  autocomplete?: string;
  /** The id of a list of suggestions. */
  list?: string;
}

export function Input({ name, label, hint, ...attributes }: InputProps) {
  return (
    <Field name={name} label={label} hint={hint}>
      <input {...control({ name, label, hint })} autocapitalize="none" {...attributes} />
    </Field>
  );
}

/** A list with one item on each line. */
export function Lines(props: Labelled & { value: string; placeholder?: string }) {
  return (
    <Field {...props}>
      <textarea {...control(props)} rows={2} autocapitalize="none" placeholder={props.placeholder}>
        {props.value}
      </textarea>
    </Field>
  );
}

export function Select(props: Labelled & { value?: string; choices: [value: string, label: string][] }) {
  return (
    <Field {...props}>
      <select {...control(props)}>
        {props.choices.map(([value, label]) => (
          <option value={value} selected={value === props.value}>
            {label}
          </option>
        ))}
      </select>
    </Field>
  );
}

export function Problem({ children }: { children?: string }) {
  return children ? (
    <p class="notice bad" role="alert">
      {children}
    </p>
  ) : null;
}

/** The sentence to show beside a form that was refused. Any other failure is passed on. */
export function problemOf(error: unknown): string {
  if (error instanceof UserError) return error.message;
  throw error;
}
