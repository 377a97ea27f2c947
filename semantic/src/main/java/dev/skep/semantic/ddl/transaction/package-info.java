/** The statements that show and abort transactions, locks and compactions. */
package dev.skep.semantic.ddl.transaction;
