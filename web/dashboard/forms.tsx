import { type ComponentChildren, createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { FieldError, UserError } from '../../support/errors.js';
import { FormStamp } from './layout.js';

interface Labelled {
  name: string;
  label: string;
  hint?: ComponentChildren;
}

/** By the name of the field. */
const Problems = createContext<Record<string, string>>({});

interface FormProps {
  action: string;
  class?: string;
  title?: string;
  /** Why it was refused. What concerns one field is shown beside it. */
  mistake?: UserError;
  children: ComponentChildren;
}

export function Form({ title, mistake, children, ...attributes }: FormProps) {
  const problems = mistake instanceof FieldError ? mistake.problems : undefined;
  return (
    <form method="post" {...attributes}>
      <FormStamp />
      {title && <h2>{title}</h2>}
      {!problems && <Problem>{mistake?.message}</Problem>}
      <Problems.Provider value={problems ?? {}}>{children}</Problems.Provider>
    </form>
  );
}

function Field({ name, label, hint, children }: Labelled & { children: ComponentChildren }) {
  const problem = useContext(Problems)[name];
  return (
    <div class="tc-field">
      <label for={name}>{label}</label>
      {children}
      {problem && (
        <p id={`${name}-problem`} class="tc-problem small" role="alert">
          {problem}
        </p>
      )}
      {hint && (
        <p id={`${name}-hint`} class="muted small">
          {hint}
        </p>
      )}
    </div>
  );
}

/** The browser scrolls to the first field that has a problem. */
function useControl({ name, hint }: Labelled) {
  const isBad = name in useContext(Problems) || undefined;
  const notes = [isBad && `${name}-problem`, hint && `${name}-hint`].filter((id) => typeof id === 'string');
  return {
    name,
    id: name,
    autofocus: isBad,
    'aria-invalid': isBad,
    'aria-describedby': notes.join(' ') || undefined,
  };
}

interface InputProps extends Labelled {
  value?: string;
  type?: 'text' | 'password' | 'number' | 'time' | 'url' | 'search' | 'date';
  placeholder?: string;
  required?: boolean;
  autocomplete?: string;
  /** The id of a list of suggestions. */
  list?: string;
}

export function Input({ name, label, hint, ...attributes }: InputProps) {
  return (
    <Field name={name} label={label} hint={hint}>
      <input {...useControl({ name, label, hint })} autocapitalize="none" {...attributes} />
    </Field>
  );
}

/** A list with one item on each line. */
export function Lines(props: Labelled & { value: string; placeholder?: string }) {
  return (
    <Field {...props}>
      <textarea {...useControl(props)} rows={2} autocapitalize="none" placeholder={props.placeholder}>
        {props.value}
      </textarea>
    </Field>
  );
}

export function Select(props: Labelled & { value?: string; choices: [value: string, label: string][] }) {
  return (
    <Field {...props}>
      <select {...useControl(props)}>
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

/** What to show in a form that was refused. Any other failure is passed on. */
export function mistakeOf(error: unknown): UserError {
  if (error instanceof UserError) return error;
  throw error;
}

export const problemOf = (error: unknown): string => mistakeOf(error).message;
