// The whole row of the score sheet opens its hand, not only the number.
document.addEventListener("click", ({ target }) => target.closest(".sheet td")?.parentNode.querySelector("a")?.click());
