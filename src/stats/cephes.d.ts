// The package has types, but its exports map does not lead to them.
declare module "cephes" {
  const cephes: {
    readonly compiled: Promise<void>;
    /** The binomial distribution function. */
    bdtr(successes: number, trials: number, probability: number): number;
    /** Student's t distribution function, and its inverse. */
    stdtr(degreesOfFreedom: number, t: number): number;
    ndtri(p: number): number;
    stdtri(degreesOfFreedom: number, probability: number): number;
  };
  export default cephes;
}
