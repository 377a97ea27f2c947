/** Checks that an INSERT makes on each row. Uses errors. */
package dev.skep.exec.check;
