// Copying the daily ten's result.

const text = document.getElementById("result-text");
const status = document.getElementById("copied");

document.getElementById("copy")?.addEventListener("click", async () => {
  text.select();
  // A page that is not served over HTTPS has no clipboard.
  const copied = await navigator.clipboard?.writeText(text.value).then(() => true, () => false);
  status.textContent = copied ? "Copied." : "It is selected: copy it from there.";
});
