// The switches for theme and language. A classic script, so that it runs before the first paint.
{
  const root = document.documentElement;
  root.dataset.theme = localStorage.getItem("theme") ?? "";

  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    if (button?.dataset.language) {
      document.cookie = `lang=${button.dataset.language}; path=/; max-age=31536000; samesite=lax`;
      location.reload();
    } else if (button && "themeSwitch" in button.dataset) {
      const systemIsDark = matchMedia("(prefers-color-scheme: dark)").matches;
      const isDark = root.dataset.theme ? root.dataset.theme === "dark" : systemIsDark;
      root.dataset.theme = isDark ? "light" : "dark";
      localStorage.setItem("theme", root.dataset.theme);
    }
  });
}
