/** Words for the moments of a turn's playback, and for the volume settings. */

export const momentWords = {
  moments: {
    capital: {
      falls: (city: string) => `${city} has fallen`,
      taken: (city: string) => `${city} is yours`,
      freed: (city: string) => `${city} is free`,
      retaken: (city: string) => `${city} is retaken`,
      youTook: (realm: string) => `Your flag flies over the capital of ${realm}.`,
      youLost: (realm: string) => `${realm} has taken your capital.`,
      othersTook: (realm: string, loser: string) => `${realm} has taken the capital of ${loser}.`,
      youRegained: "Your flag flies over your capital again.",
      othersRegained: (realm: string) => `${realm} has won back its capital.`,
    },
    pocket: {
      won: "The pocket surrenders",
      lost: "Your troops are encircled",
      youTook: (count: number, realm: string, where: string) =>
        `${count} units of ${realm} lay down their arms ${where}.`,
      youLost: (count: number, realm: string, where: string) =>
        `${count} of your units surrender to ${realm} ${where}.`,
    },
    landing: {
      won: "Your troops are ashore",
      lost: "Invasion",
      youLanded: (count: number, where: string) => `${count} units have landed ${where}.`,
      othersLanded: (count: number, realm: string, where: string) =>
        `${count} units of ${realm} are seen landing ${where}.`,
    },
    spoken: (title: string, sentence: string) => `${title}. ${sentence}`,
    cityTaken: "Taken",
    cityLost: "Lost",
    skipByTouch: "Tap to go on",
    skipByMouse: "Click to go on",
  },
  volumes: {
    music: "Music volume",
    sounds: "Sounds volume",
    off: "Off",
    muted: "Sound is off, so neither is heard.",
  },
};
