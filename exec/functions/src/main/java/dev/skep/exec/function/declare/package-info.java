/**
 * What a function's author needs: the annotations, starting with {@link
 * dev.skep.exec.function.declare.Scalar}, signatures, and common call-site state. Uses casts.
 */
package dev.skep.exec.function.declare;
