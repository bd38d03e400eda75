/** Computes a fact about a submission or a file once, however many rules ask for it. */
export function derived<Subject extends object, Fact>(compute: (subject: Subject) => Fact): (subject: Subject) => Fact {
  const known = new WeakMap<Subject, Fact>();
  return (subject) => {
    if (!known.has(subject)) known.set(subject, compute(subject));
    return known.get(subject) as Fact;
  };
}
