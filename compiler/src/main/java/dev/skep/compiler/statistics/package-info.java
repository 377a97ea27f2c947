/**
 * Which files a statement reads ({@link dev.skep.compiler.statistics.TableFiles}) and how large its
 * operators' outputs will be ({@link dev.skep.compiler.statistics.Estimator}). Estimates guide
 * plans and never answer a query. Uses plans, the catalog, storage and the file formats.
 */
package dev.skep.compiler.statistics;
