/** Functions of strings, which work on UTF-8 bytes where they can. Uses the declarations. */
package dev.skep.exec.function.text;
