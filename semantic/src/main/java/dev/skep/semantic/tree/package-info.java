/**
 * Immutable trees and their rewriting: {@link dev.skep.semantic.tree.TreeNode}. Uses nothing else.
 */
package dev.skep.semantic.tree;
