/** Functions of values of any type, and of the session. Uses the declarations and casts. */
package dev.skep.exec.function.general;
