/**
 * What {@code --check} looks for beyond compiling: variables that were left undefined, results that
 * are not determined, and errors that only follow from earlier ones. Uses trees and plans, and no
 * session.
 */
package dev.skep.session.check;
