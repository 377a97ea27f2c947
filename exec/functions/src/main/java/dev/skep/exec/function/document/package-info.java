/** Functions that read JSON, XML and URLs. Uses the declarations. */
package dev.skep.exec.function.document;
