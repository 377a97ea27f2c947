package dev.skep.session.compare;

/** Which of the two tables a row comes from. */
enum Side {
  A,
  B;

  Side other() {
    return this == A ? B : A;
  }
}
