/**
 * What generated code runs on. A {@link dev.skep.exec.kernel.KernelStep} carries a compiled {@link
 * dev.skep.exec.kernel.Kernel}, the objects that it refers to, and the end of its pipeline. Uses
 * tasks, jobs, hash tables and the shuffle.
 */
package dev.skep.exec.kernel;
