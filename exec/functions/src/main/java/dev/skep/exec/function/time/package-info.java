/** Functions of dates, timestamps and intervals. Uses the declarations and casts. */
package dev.skep.exec.function.time;
