/** Functions that make and take apart arrays, maps, structs and unions. Uses the declarations. */
package dev.skep.exec.function.nested;
